// Reads a package with Hydro's own parser, and scores a program on the cases that come out.
//
//   tsx hydro.js FOLDER PROGRAM [CHECKER]
const assert = require('assert');
const { execFileSync, spawnSync } = require('child_process');
const fs = require('fs');
const yaml = require('js-yaml');
const readYamlCases = require('@hydrooj/utils/lib/cases').default;
const { normalizeSubtasks } = require('@hydrooj/utils/lib/common');

const [folder, program, checker] = process.argv.slice(2);
process.chdir(folder);

function existing(name) {
    assert(fs.existsSync(name), name);
    return name;
}

function passes({ input, output }) {
    const printed = execFileSync(program, { input: fs.readFileSync(input) });
    if (!checker) return printed.equals(fs.readFileSync(output));
    fs.writeFileSync(`${program}.out`, printed);
    const said = spawnSync(checker, [input, `${program}.out`, output]).stderr.toString();
    assert.match(said, /^(ok|wrong answer) /);
    return said.startsWith('ok ');
}

const written = yaml.load(fs.readFileSync('config.yaml', 'utf8'));
assert(!written.validator, 'it would turn hacks on');
// The parser that can be installed is older than `checker: {file, lang}`.
written.checker = written.checker?.file ?? written.checker;

readYamlCases(written, existing).then((config) => {
    const subtasks = normalizeSubtasks(config.subtasks, existing, config.time, config.memory);
    const cases = subtasks.flatMap((subtask) => subtask.cases);
    // These rules are in parts of Hydro that cannot be installed.
    assert(cases.length <= 49 && fs.readdirSync('.').length <= 100);
    assert(2 * Math.sum(cases.map((it) => it.time)) <= 60000);
    assert.equal(config.checker_type, checker ? 'testlib' : 'default');
    assert(subtasks.every((subtask) => subtask.type === 'min'));
    const failed = subtasks.filter((it) => !it.cases.every(passes)).map((it) => it.id);
    const scores = (it) => ![it.id, ...it.if].some((id) => failed.includes(id));
    console.log(Math.sum(subtasks.filter(scores).map((it) => it.score)));
});

# These lines make a validator of the repair program below them: a file is valid only if the
# program prints the same words that it was given.
import os
import subprocess
import sys

if "JUDGE_ADAPTER" not in os.environ:
    os.environ["JUDGE_ADAPTER"] = "1"
    given: bytes = sys.stdin.buffer.read()
    ran = subprocess.run([sys.executable, __file__], input=given, stdout=subprocess.PIPE, check=False)
    if ran.returncode == 0 and ran.stdout.split() == given.split():
        sys.exit(42)
    print("the input breaks a promise: the repair program changes it or gives it up", file=sys.stderr)
    sys.exit(43)


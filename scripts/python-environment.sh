# Makes and enters the Python environment of the tests and linters. Source it from the project's root.
[ -x target/test-environment/bin/python ] || python3 -m venv target/test-environment
source target/test-environment/bin/activate
pip install --quiet --requirement scripts/requirements.txt

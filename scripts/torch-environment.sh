# torch_environment FOLDER REQUIREMENTS makes a Python environment with PyTorch, and sets $python to its interpreter.
# With micromamba it takes conda-forge's CPU build, since the wheel on PyPI brings gigabytes of CUDA on Linux.
torch_environment() {
    python=$1/bin/python
    if [ ! -x "$python" ]; then
        if command -v micromamba >/dev/null; then
            micromamba create --yes --quiet --prefix "$1" --channel conda-forge python=3.11 pip \
                "pytorch-cpu=$(sed -n 's/^torch==//p' "$2")" >&2
        else
            python3 -m venv "$1"
        fi
    fi
    "$python" -m pip install --quiet --requirement "$2" >&2
}

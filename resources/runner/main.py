"""Started by the backend. Python puts this folder first on its path, so our `weaver` hides any installed one."""

from selvedge_runner.serve import serve

if __name__ == "__main__":
    serve()

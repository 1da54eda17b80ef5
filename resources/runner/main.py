"""Started by the backend. Python puts this folder first on its path, so our `weaver` hides any installed one."""

import weaver  # noqa: F401  (first, as the runner and the stand-in share modules)
from selvedge_runner.serve import serve

if __name__ == "__main__":
    serve()

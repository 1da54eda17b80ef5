"""Writes an empty wheel into a folder for each `name==version` that follows it."""

import sys
from pathlib import Path
from zipfile import ZipFile

folder, *pins = sys.argv[1:]
for name, version in (pin.split(";")[0].split("==") for pin in pins):
    with ZipFile(Path(folder) / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        about = f"{name}-{version}.dist-info"
        needs = "Requires-Dist: py4j\n" if name == "pyspark" else ""
        wheel.writestr(f"{name}/__init__.py", "")
        wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}")
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{about}/RECORD", "")

"""
Folder ID: Parcel.Drop

Description: The files that the booking desk, the depots and the claims team send each night.

Lineage: Copied from the inbox that the carrier's systems write to.

File key: "*.csv"
"""

import shutil
from pathlib import Path

from weaver import Folder

INBOX = Path("/lakehouse/default/Files/inbox")


class Parcel__Drop(Folder):
    def read(self):
        staging = self.staging_folder()
        for file in INBOX.glob("*.csv"):
            shutil.copy(file, staging.path / file.name)
        return staging

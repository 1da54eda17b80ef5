"""
Folder ID: Parcel.Drop

Description: The files that the booking desk, the depots and the claims team send each night.

Lineage: Copied from lib/inbox, which stands in for the inbox that the carrier's systems write to.

File key: "*.csv"
"""

import shutil
from pathlib import Path

from weaver import Folder

INBOX = Path(__file__).parents[1] / "lib" / "inbox"


class Parcel__Drop(Folder):
    def read(self):
        staging = self.staging_folder()
        for file in INBOX.glob("*.csv"):
            shutil.copy(file, staging.path / file.name)
        return staging

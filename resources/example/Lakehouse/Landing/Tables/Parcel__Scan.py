"""
Table ID: Parcel.Scan

Description: One row for each time that a depot's scanner read a parcel's label.

Lineage: $Files/Parcel.Drop

Primary key: scan_id

Schema:
  scan_id: bigint
  parcel_id: string
  depot_id: int
  scan_code: string
  scanned_at: timestamp

Column notes:
  scan_code: COL, SRT, OUT or DLV. A scanner's self-test writes TST.
"""

from Files.Parcel__Drop import Parcel__Drop
from lib.drop_files import read_csv
from weaver import Table


class Parcel__Scan(Table):
    def read(self):
        schema = self.empty_dataframe().schema
        return read_csv(self.spark, Parcel__Drop(self), "scans-*.csv", schema)

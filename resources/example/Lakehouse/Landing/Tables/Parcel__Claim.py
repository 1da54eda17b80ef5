"""
Table ID: Parcel.Claim

Description: One row for each claim for a lost or damaged parcel.

Lineage: $Files/Parcel.Drop

Primary key: claim_id

Schema:
  claim_id: int
  parcel_id: string
  amount: decimal(9,2)
"""

from Files.Parcel__Drop import Parcel__Drop
from lib.drop_files import read_csv
from weaver import Table


class Parcel__Claim(Table):
    def read(self):
        schema = self.empty_dataframe().schema
        return read_csv(self.spark, Parcel__Drop(self), "claims-*.csv", schema)

"""
Table ID: Parcel.Depot

Description: The depots of the delivery network.

Lineage: $Files/Parcel.Drop

Primary key: depot_id

Schema:
  depot_id: int
  depot_name: string
  region: string
  daily_capacity: int
  opened_on: date
"""

from Files.Parcel__Drop import Parcel__Drop
from lib.drop_files import read_csv
from weaver import Table


class Parcel__Depot(Table):
    def read(self):
        schema = self.empty_dataframe().schema
        return read_csv(self.spark, Parcel__Drop(self), "depots-*.csv", schema)

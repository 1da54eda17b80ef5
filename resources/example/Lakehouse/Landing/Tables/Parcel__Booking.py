"""
Table ID: Parcel.Booking

Description: One row for each parcel that a sender has booked.

Lineage: $Files/Parcel.Drop

Primary key: parcel_id

Schema:
  parcel_id: string
  tracking_number: string
  sender: string
  service: string
  status: string
  destination: string
  recipient_postcode: string
  depot_id: int
  weight_kg: decimal(7,2)
  booked_at: timestamp
  delivered_at: timestamp

Column notes:
  sender: Every booking names the firm that pays for it.
  weight_kg: As the sender declared it. The network carries up to 30 kg.
"""

from Files.Parcel__Drop import Parcel__Drop
from lib.drop_files import read_csv
from weaver import Table


class Parcel__Booking(Table):
    def read(self):
        schema = self.empty_dataframe().schema
        return read_csv(self.spark, Parcel__Drop(self), "bookings-*.csv", schema)

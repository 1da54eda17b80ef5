"""
Assumption ID: Parcel.BookingHasSender

Description: $Parcel.Booking[sender]
"""

from pyspark.sql import functions as F
from Tables.Parcel__Booking import Parcel__Booking
from weaver import Assumption


class Parcel__BookingHasSender(Assumption):
    def read(self):
        return (
            Parcel__Booking(self).dataframe()
            .where(F.col("sender").isNull())
            .select("parcel_id", "sender")
        )

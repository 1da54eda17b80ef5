logical:
  Warehouse/Ops/Source.Booking: Lakehouse/Landing/Tables/Parcel.Booking
  Warehouse/Ops/Source.Depot: Lakehouse/Landing/Tables/Parcel.Depot
  Warehouse/Ops/Source.Event: Lakehouse/Landing/Tables/Parcel.Event

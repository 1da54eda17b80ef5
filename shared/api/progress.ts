/** How far a long request has got. */
export interface Progress {
  /** Such as "Reading Parcel.Booking.csv". */
  readonly label: string;
  /** From 0 to 1. Null where the end is not known. */
  readonly fraction: number | null;
  /** What a program has printed since the last report. */
  readonly output?: string;
}

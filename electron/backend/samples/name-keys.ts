/** What two names have in common when only their case, or the spaces around them, differ. */
export function keyOf(name: string): string {
  return name.trim().normalize().toLowerCase();
}

/** What `ParcelId`, `Parcel ID` and `parcel_id` have in common. */
export function looseKeyOf(name: string): string {
  return keyOf(name).replaceAll(/[\s_.\u200B-]/g, "");
}

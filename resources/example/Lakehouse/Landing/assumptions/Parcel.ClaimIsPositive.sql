/*
Assumption ID: Parcel.ClaimIsPositive

Description: Every claim is for more than nothing.

Notes: Parcel.Claim has no sample, so the preview is blocked until you give it one.
*/

select claim_id, parcel_id, amount
  from Parcel.Claim
 where amount <= 0
    or amount is null;

import { testRules } from "./rules.ts";

// Recorded from Apache Spark 4.1.2 with ANSI off, in UTC. The lines marked unsupported are our own refusals.
testRules(
  "spark",
  String.raw`
# rounding
select bround(x), bround(x, 1), bround(x, -1), round(x, -1), ceil(x, 1), floor(x, -1), bround(double(x), 1), bround(double(x), -1), round(double(x), -1) from values (2.5), (-0.25), (0.35), (25), (-24.6), (99.95), (null) t(x) ==> 2,2.5,0,0,2.5,0,2.5,0,0; 0,-0.2,0,0,-0.2,-10,-0.2,0,0; 0,0.4,0,0,0.4,0,0.4,0,0; 25,25.0,20,30,25.0,20,25,20,30; -25,-24.6,-20,-20,-24.6,-30,-24.6,-20,-20; 100,100.0,100,100,100.0,90,100,100,100; NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL
select ceil(double(x), 1), rint(x), pmod(x, 2), pmod(double(x), -3) from values (2.5), (-0.25), (0.35), (25), (-24.6), (99.95), (null) t(x) ==> 2.5,2,0.50,2.5; -0.2,0,1.75,-0.25; 0.4,0,0.35,0.35; 25.0,25,1.00,1; -24.6,-25,1.40,-0.6000000000000014; 100.0,100,1.95,0.9500000000000028; NULL,NULL,NULL,NULL
round(127Y, -1), bround(25, -1), ceil(1234, -2), ceil(12.5, -3), round(9.9, -1), round(0.5), bround(double('nan')), bround(1e300, 2), bround(2.5f) ==> -126,20,1300,1000,10,1,NaN,1e+300,2
abs(-2147483648), pmod(-7, 2.25), pmod(-7, 0), pmod('-7', 3), pmod(-1Y, -128Y), pmod(-100Y, -101Y) ==> -2147483648,2.00,NULL,2,-1,-100
# arithmetic
try_add(1, 2L), try_add(1Y, 127Y), try_subtract(1.5, 1), try_multiply(9223372036854775807, 2), try_mod(1, 0), nanvl(float('nan'), 2f), nanvl(1, 2) ==> 3,NULL,0.5,NULL,NULL,2,1
nanvl(null, 1), log(1, 5), log(2, 8), log(0, 1), log2(10), factorial(20), factorial(21), negative(1), positive('1'), pow(1, double('nan')), asin(2) ==> NULL,Infinity,3,NULL,3.3219280948873626,2432902008176640000,NULL,-1,1,NaN,NaN
cos(0), atan2(0, -1), radians(33), degrees(1.1), pi(), e(), bit_count(-1), shiftleft(1Y, 33), shiftleft(-3, 31), shiftright(-5L, 1), shiftrightunsigned(-5, 1) ==> 1,3.141592653589793,0.5759586531581288,63.02535746439056,3.141592653589793,2.718281828459045,64,2,-2147483648,-3,2147483645
select width_bucket(x, 0, 10, 5), width_bucket(x, 10, 0, 3), width_bucket(x, 1, 1, 3) from values (-1), (0), (5.5), (10), (null) t(x) ==> 0,4,NULL; 1,4,NULL; 3,2,NULL; 6,1,NULL; NULL,NULL,NULL
# choosing
zeroifnull(null), zeroifnull(1.5), nullifzero(0.0), nullifzero(2), equal_null(null, null), decode(2, 1, 'a', 2, 'b'), decode(null, 1, 1, null, 2, 3) ==> 0,1.5,NULL,2,true,b,2
decode(3, 1, 1.5), decode(1, 1, 1), typeof(1.50), typeof(null), assert_true(1 < 2), if(true, 1, raise_error('x')), tinyint(300), decimal(1.5) ==> NULL,1,decimal(3,2),void,NULL,1,44,2
assert_true(null, 'no') ==> error
select case when Capacity > 1000 then raise_error('big') else Code end from Parcel.Depot order by DepotId limit 2 ==> LON; ZRH
select if(Capacity > 10, raise_error('big'), 1) from Parcel.Depot ==> error
raise_error('x') ==> error
# statistics
select percentile(Quantity, 0.9), percentile(Price, 0.33), percentile(distinct Boxes, 0.5), median(WeightKg), median(QtyText), percentile_approx(Price, 0.5) from Parcel.Parcel ==> 12.599999999999998,6.760000000000002,2.5,3.999,7,12.34
select approx_percentile(ShipDate, 0.25), percentile_approx(VolumeL, 1, 100), percentile_cont(0.25) within group (order by Price desc), percentile_disc(0.25) within group (order by Price) from Parcel.Parcel ==> 2023-12-31,250.5,22,2.5
select percentile_disc(0.5) within group (order by ParcelId desc), percentile(Quantity, array(0.1, 0.5)), round(corr(Price, Quantity), 9), round(covar_samp(Price, Quantity), 6) from Parcel.Parcel ==> 11,[-0.19999999999999996, 4],0.980954635,4999.090146
select approx_count_distinct(TrackingCode), approx_count_distinct(Price), count(distinct Status, DepotId), try_sum(Quantity), try_avg(Price), bit_or(Boxes) from Parcel.Parcel ==> 18,19,14,181,69.034737,-1
select median(x), corr(x, x), mode(x), first(x), listagg(x), percentile_approx(x, 0.5), approx_count_distinct(x), max_by(x, x) from values (1) t(x) where x > 1 ==> NULL,NULL,NULL,NULL,NULL,NULL,0,NULL
select avg(x) from values (cast(0.00001 as decimal(5,5))) t(x) ==> 0.000010000
select corr(x, y), covar_pop(x, y), regr_slope(y, x), regr_slope(x, y), percentile(y, 0) from values (1, 1), (1, 2) t(x, y) ==> NULL,0,NULL,0,1
select approx_count_distinct(a.ParcelId * 100 + b.ParcelId) from Parcel.Parcel a, Parcel.Parcel b where a.ParcelId < 15 ==> 288
select percentile_approx(Price, 0.5, 10) from Parcel.Parcel ==> unsupported
select percentile(Price, 2) from Parcel.Parcel ==> error
# answers that could depend on the order of the rows
select first(x, true), last(x) ignore nulls, any_value(k), mode(x), mode(y, true), mode() within group (order by y desc), max_by(x, y), min_by(x, y) from values (1, 'a', 9), (1, null, 10), (1, 'a', 2) t(k, x, y) group by k ==> a,a,1,a,2,10,NULL,a
select listagg(y, '>') within group (order by y desc), string_agg(distinct x, ',') within group (order by x), listagg(x) from values (1, 'a', 9), (1, null, 10), (1, 'a', 2) t(k, x, y) group by k ==> 10>9>2,a,aa
select mode(x) from values (double('nan')), (1d), (double('nan')), (2d) t(x) ==> NaN
select first(Code) from Parcel.Depot ==> unsupported
select max_by(x, y) from values (1, 1), (2, 1) t(x, y) ==> unsupported
select mode(x) from values (1), (2) t(x) ==> unsupported
select listagg(Code) from Parcel.Depot ==> unsupported
rand() ==> unsupported
# windows
select nth_value(Capacity, 2) over (order by DepotId), nth_value(Capacity, 4) ignore nulls over (order by DepotId), last(Capacity, true) over (order by DepotId) from Parcel.Depot order by DepotId ==> NULL,NULL,10; 25,NULL,25; 25,NULL,0; 25,NULL,0; 25,16,16; 25,16,-5; 25,16,100
select lag(Capacity) ignore nulls over (order by DepotId), median(Capacity) over (partition by ParentDepotId), percentile_approx(Capacity, 0.5) over () from Parcel.Depot order by DepotId ==> NULL,10,10; 10,12.5,10; 25,12.5,10; 0,NULL,10; 0,16,10; 16,-5,10; -5,100,10
select max_by(Code, DepotId) over (partition by ParentDepotId), cume_dist() over (order by Capacity), first(ParentDepotId) over (partition by ParentDepotId) from Parcel.Depot order by DepotId ==> LON,0.5714285714285714,NULL; par,0.8571428571428571,1; par,0.42857142857142855,1; PAR,0.14285714285714285,3; LON ,0.7142857142857143,42; OSL,0.2857142857142857,6; BER,1,2
select lag(Code, 1, 0) over (order by DepotId), lag(date '2024-01-01', 1, '2020-1-1') over (order by DepotId), lead(Capacity, 6, 1.5) over (order by DepotId) from Parcel.Depot order by DepotId limit 2 ==> 0,2020-01-01,100; LON,2024-01-01,1
`,
);

import { testRules } from "./rules.ts";

// Recorded from Apache Spark 4.1.2 with ANSI off, in UTC. The lines marked unsupported are our own refusals.
testRules(
  "spark",
  String.raw`
# letters and positions
select initcap(x), reverse(x), ascii(x), soundex(x), levenshtein(x, 'école'), levenshtein(x, 'abc', 3), bit_length(x), locate('a', x, 2), trim('aé', x) from values ('éCOLE o-neil  1a'), (''), (null), ('a😀a'), ('Ashcraft'), ('Pfister'), ('hb-b') t(x) ==> École O-neil  1a,a1  lien-o ELOCé,233,éCOLE o-neil  1a,13,-1,136,16,COLE o-neil  1; ,,0,,5,3,0,0,; NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL; A😀a,a😀a,97,A000,5,2,48,3,😀; Ashcraft,tfarchsA,65,A261,7,-1,64,6,Ashcraft; Pfister,retsifP,80,P236,6,-1,56,0,Pfister; Hb-b,b-bh,104,H110,5,3,32,0,hb-b
select btrim(x, 'a'), rtrim('', x), overlay(x, 'XY', 2), lpad(x, 4, '😀'), right(x, 2), translate(x, 'é😀', 'E') from values ('éCOLE o-neil  1a'), (''), (null), ('a😀a'), ('Ashcraft'), ('Pfister'), ('hb-b') t(x) ==> éCOLE o-neil  1,éCOLE o-neil  1a,éXYLE o-neil  1a,éCOL,1a,ECOLE o-neil  1a; ,,XY,😀😀😀😀,,; NULL,NULL,NULL,NULL,NULL,NULL; 😀,a😀a,aXY,😀a😀a,😀a,aa; Ashcraft,Ashcraft,AXYcraft,Ashc,ft,Ashcraft; Pfister,Pfister,PXYster,Pfis,er,Pfister; hb-b,hb-b,hXYb,hb-b,-b,hb-b
chr(300), chr(-1), char(233), locate('', 'abc', 5), locate('a', 'abc', 0), locate('a', 'abc', null), locate('a', null, 0), position('b', 'abcb', 3) ==> ,,,é,1,0,0,NULL,4
overlay('abcdef', 'XY', 0), overlay('abcdef', 'XY', 2, 0), overlay('abc', 'X', -1, 2), elt(5, 'a'), elt(2, 'a', 7), find_in_set('', 'a,,b') ==> XYbcdef,aXYbcdef,Xabc,NULL,7,2
find_in_set('a,b', 'a,b'), find_in_set(null, 'a'), find_in_set('', ''), concat('[', space(2), space(-1), ']') ==> 0,NULL,1,[  ]
select split_part('a::b::c', '::', n), split_part('abc', '', n), substring_index('a::b::c', '::', n), substring_index('a.b', '', n) from values (1), (-1), (2), (-5), (5), (null) t(n) ==> a,abc,a,; c,abc,c,; b,,a::b,; ,,a::b::c,; ,,a::b::c,; NULL,NULL,NULL,NULL
concat('[', concat(), concat_ws('-'), ']'), concat_ws(null) ==> [],NULL
split_part('a', ',', 0) ==> error
select substring_index(x, m, 2), substring_index(conv(255, 10, 16), m, -1) from values ('a.b.c', '.'), ('FF', 'F') t(x, m) ==> a.b,FF; F,
substring_index('a:::b', '::', -1) ==> unsupported
substring(binary('é'), 1, 1) ==> unsupported
initcap('ßa') ==> unsupported
# regular expressions
select x rlike '^(?!AB|CD)[A-Z]{2}', x rlike '^(?=.*\\d)(?=.*[a-z]).{3,}$', x rlike '(?i)^ab', x rlike '(?i:É)|[^\\p{ASCII}]', x rlike '^\\p{L}+$' from values ('AB-1'), ('EFa1'), ('é'), (''), (null), ('ab\n'), ('a b') t(x) ==> false,false,true,false,false; true,true,false,false,false; false,false,false,true,true; false,false,false,false,false; NULL,NULL,NULL,NULL,NULL; false,false,true,false,true; false,false,false,false,false
select x rlike '\\Q-1\\E', x rlike '^[\\w.-]+$', x rlike '(?i)[^a-f\\d-]', x rlike '[]\\S]\\h', x rlike '^\\P{Alpha}*\\z', x rlike '[\\u00e0-\\u00ff]' from values ('AB-1'), ('EFa1'), ('é'), (''), (null), ('ab\n'), ('a b') t(x) ==> true,true,false,false,false,false; false,true,false,false,false,false; false,false,true,false,true,true; false,false,false,false,true,false; NULL,NULL,NULL,NULL,NULL,NULL; false,true,true,false,false,false; false,false,true,true,false,false
select x rlike '(?s)b.', x rlike '^$|^E' from values ('AB-1'), ('EFa1'), ('é'), (''), (null), ('ab\n'), ('a b') t(x) ==> false,false; false,true; false,false; false,true; NULL,NULL; true,false; false,false
select regexp_replace(x, '^0*', ''), regexp_replace(x, '\\s*', ''), regexp_replace(x, '(\\d)(x)?', '<$2$10\\$>'), regexp_replace(x, '^\\s+|\\s+$', '_') from values ('007x'), (' ab 12 '), ('😀a1'), (''), (null) t(x) ==> 7x,007x,<00$><00$><x70$>,007x;  ab 12 ,ab12, ab <10$><20$> ,_ab 12_; 😀a1,😀a1,😀a<10$>,😀a1; ,,,; NULL,NULL,NULL,NULL
select regexp_replace(x, '\\bab?\\b', '\\\\'), regexp_extract(x, '(\\d+)$'), regexp_extract(x, '(?<n>[a-z]+?)(b)?', 2), regexp_count(x, '\\d') from values ('007x'), (' ab 12 '), ('😀a1'), (''), (null) t(x) ==> 007x,,,3;  \ 12 ,,b,2; 😀a1,1,,1; ,,,0; NULL,NULL,NULL,NULL
select regexp_substr(x, '[a-z]*'), regexp_instr(x, '\\d'), size(regexp_extract_all(x, '(\\d)|a')) from values ('007x'), (' ab 12 '), ('😀a1'), (''), (null) t(x) ==> NULL,1,3; NULL,5,3; NULL,4,2; NULL,0,0; NULL,NULL,-1
regexp_extract('a', 'a') ==> error
regexp_replace('a', 'a', '$1') ==> error
'a' rlike '(a' ==> error
'a' rlike '*a' ==> error
'a' rlike '[b-a]' ==> error
regexp_extract('a', 'b'), regexp_replace('a', null, 'b'), regexp_extract_all('a1b', '(\\d)|b') ==> ,NULL,['1', '']
select x rlike p from values ('AB-1', '^[A-Z]{2}-\\d+$'), ('a', '^(b|c)?$'), ('a', null) t(x, p) ==> true; false; NULL
'ab' rlike 'a(?:)', 'ab' rlike '(?:a|a)', 'ab' rlike concat('a', '(?:)'), regexp_instr('ab', 'a(?:)') ==> true,true,true,1
'aa' rlike '(a)\\1' ==> unsupported
'é' rlike '\\bé' ==> unsupported
regexp_extract('1\n', '(\\d)$') ==> unsupported
regexp_replace('baac', 'a*', '-') ==> unsupported
# hashes and encodings
select hash(x), xxhash64(x), crc32(x), sha1(x), hex(x), length(base64(x)), decode(unbase64(base64(x)), 'UTF-8') = x, md5(encode(x, 'utf-8')) from values (''), (null), ('é😀a'), ('thirteen long'), (repeat('abcdefg', 11)) t(x) ==> 142593372,-7444071767201028348,0,da39a3ee5e6b4b0d3255bfef95601890afd80709,,0,true,d41d8cd98f00b204e9800998ecf8427e; 42,42,NULL,NULL,NULL,NULL,NULL,NULL; 1598612016,-5434761547289039704,28023596,99c849793f8b1048d64708187d1090a98c3272af,C3A9F09F988061,12,true,731720b270cf7a5a10ee3e1ddf098e78; -836014589,-4657194017042136052,2271534944,7497d9986298a31788cfb3ee0db9650d2abbf92c,746869727465656E206C6F6E67,20,true,96b1191ff7471bba9a4c8d6984ade588; 216477329,-3200467373108439684,2628209654,175b3b8424fab42f9e42e1d23970692fb182e7aa,6162636465666761626364656667616263646566676162636465666761626364656667616263646566676162636465666761626364656667616263646566676162636465666761626364656667,106,true,1d2f26342f9f5a2524dbae079238dc52
hash(1), hash(-1L, 'a', null, true), hash(date '1969-01-01', timestamp '2024-01-01 01:02:03'), hash(-1.50, 2.5d, -0.0d, 3Y), xxhash64(-1) ==> -559580957,-2077276184,-1376037883,-294373314,2017008487422258757
xxhash64(1L, 'a', null, 1.5d, 2.50), hash(null), sha2('a', 0), sha2('a', 1), hex(-1), hex(0), bin(5), hex(unhex('abc')), hex(unhex('g')), hex(unbase64('YQ')) ==> 1072263026010184318,42,ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb,NULL,FFFFFFFFFFFFFFFF,0,101,0ABC,NULL,61
hex(unbase64('YR==')), conv('ff', 16, 10), conv(5, 10, 2), conv('ffffffffffffffff', 16, 10) ==> 61,255,101,18446744073709551615
md5(1) ==> error
sha2('a', 512) ==> unsupported
# formats
format_number(1234.565d, 2), format_number(0.125, 2), format_number(-0.001, 2), format_number(-0.001d, 2), format_number(5, -1), format_number(2.675d, 2) ==> 1,234.57,0.12,-0.00,-0.00,NULL,2.67
format_number(-123456, 1), format_number(999.5, 0), format_number(0.005d, 2), format_number(2.5d, 0), format_number(null, 1), format_number(0.1f, 9) ==> -123,456.0,1,000,0.01,2,NULL,0.100000001
format_string('%.2f|%5s|%-5s|%05d|%s|%,d%%', 2.675d, 'a', '😀', -3, null, 1234567), format_string('%05d|%.2f|%f', int(null), double(null), -1e-9) ==> 2.68|    a|😀   |-0003|null|1,234,567%, null|nu|-0.000000
printf('%,10.1f', 1234.55d) ==>    1,234.6
to_number('x', '9') ==> error
to_char(12.5, '999.99'), to_char(0.5, '999.99'), concat(to_char(0, '999'), '|'), to_char(-5, '000'), to_char(0, '00'), to_char(5, '$99.00') ==>  12.50,  0.50,   |,005,00,$ 5.00
to_char(5, '990'), to_char(0, '990'), to_char(date '2024-02-29', 'yyyy/MM'), to_number('$1,234.5', '$9,999.99') ==>   5,   ,2024/02,1234.50
select try_to_number(x, '999'), try_to_number(x, '000'), try_to_number(x, 'S9,999.99'), try_to_number(x, '0,000'), try_to_number(x, '99,099.0') from values ('12'), ('012'), ('1,234'), ('1234'), ('-1.5'), ('1.'), ('1,23'), (''), ('1.555'), (' 012 '), ('n. a.'), ('1,2,3'), ('-'), (null) t(x) ==> 12,NULL,12.00,NULL,NULL; 12,12,12.00,NULL,12.0; NULL,NULL,1234.00,1234,1234.0; NULL,NULL,NULL,NULL,NULL; NULL,NULL,-1.50,NULL,NULL; NULL,NULL,1.00,NULL,NULL; NULL,NULL,123.00,NULL,NULL; NULL,NULL,NULL,NULL,NULL; NULL,NULL,NULL,NULL,NULL; 12,12,12.00,NULL,12.0; NULL,NULL,NULL,NULL,NULL; NULL,NULL,NULL,NULL,NULL; NULL,NULL,NULL,NULL,NULL; NULL,NULL,NULL,NULL,NULL
# card numbers and web addresses
select luhn_check(x), mask(x), mask(x, null, 'l', '#', '*'), url_encode(x), url_decode(url_encode(x)) from values ('79927398713'), ('79927398710'), ('Aé 1~*+%'), (''), (null) t(x) ==> true,nnnnnnnnnnn,###########,79927398713,79927398713; false,nnnnnnnnnnn,###########,79927398710,79927398710; false,Xx n~*+%,Al*#****,A%C3%A9+1%7E*%2B%25,Aé 1~*+%; false,,,,; NULL,NULL,NULL,NULL,NULL
select parse_url(x, 'HOST'), parse_url(x, 'PATH'), parse_url(x, 'QUERY'), parse_url(x, 'QUERY', 'b'), parse_url(x, 'REF'), parse_url(x, 'AUTHORITY') from values ('https://a.example:8080/p/q%20?ab=1&b=2#top'), ('http://example'), ('http://example/?b=#'), (null) t(x) ==> a.example,/p/q%20,ab=1&b=2,2,top,a.example:8080; example,,NULL,NULL,NULL,example; example,/,b=,,,example; NULL,NULL,NULL,NULL,NULL,NULL
select try_parse_url(x, 'PROTOCOL') from values ('https://a.example:8080/p/q%20?ab=1&b=2#top'), ('http://example'), ('http://example/?b=#'), (null) t(x) ==> https; http; http; NULL
`,
);

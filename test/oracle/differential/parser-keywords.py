"""Prints the words of Weaver's SQL parser that make Weaver refuse a View whose common table has that name."""

from sqlparse import keywords
from weaver.declaration.source import analyse_sql

known = {word for table in dir(keywords) if table.startswith("KEYWORDS") for word in getattr(keywords, table)}
for word in sorted(known):
    if word.isidentifier() and analyse_sql(f"with {word} as (select 1 a) select a from b").result_set_count == 0:
        print(word)

-- Whether the column `method` has the name :pattern, or ends in it.
(method LIKE :pattern ESCAPE '!' OR method LIKE '%.' || :pattern ESCAPE '!'
 OR method LIKE '%$' || :pattern ESCAPE '!' OR method LIKE '%+' || :pattern ESCAPE '!'
 OR method LIKE '%::' || :pattern ESCAPE '!'
 -- A .NET generic type may be named without its arity and arguments.
 OR '.' || split_part(method, '`', 1) || '.' || split_part(method, '::', 2) LIKE '%.' || replace(:pattern, '::', '.') ESCAPE '!'
 OR replace(method, '::', '.') LIKE :pattern ESCAPE '!'
 OR replace(method, '::', '.') LIKE '%.' || :pattern ESCAPE '!')

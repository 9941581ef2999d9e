-- RyuJIT's data dumps name no namespace.
SELECT t.* FROM /* table */ t CROSS JOIN (SELECT '' AS namespace) n WHERE NOT (false /* left out */)

SELECT method_id, full_name, signature, type_name, method_name, source_file, bytecode_bytes, identity, is_hidden
FROM methods
ORDER BY full_name, signature NULLS LAST, method_id

SELECT method_id, full_name, signature, type_name, method_name, namespace, source_file, bytecode_bytes, identity
FROM methods
ORDER BY full_name, signature NULLS LAST, method_id

SELECT method_id, call_offset, line FROM source_lines

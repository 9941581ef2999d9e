-- Each of wanted_compilations, as trees.sql has it.
SELECT cast(w.id AS INT) AS id, c.run_id, runtime, runtime_version, c.compile_id, c.method_id, /* include height */ AS height,
       full_name AS root, signature, compiler, tier, tier_name, is_osr, is_remote, jitserver_role,
       status, failure_reason, c.bytecode_bytes, inlined_bytes, code_bytes, jfr_code_bytes, jit_time_ns, time_source, inline_coverage,
       instrumentation, left(configuration, 400) AS configuration, left(program, 400) AS program,
       natural_code_bytes, whole_code_bytes
FROM wanted_compilations w
JOIN run_configurations k ON k.run_id = w.run_id
JOIN compilations c ON c.run_id = w.run_id AND c.compile_id = cast(w.compile_id AS BIGINT)
JOIN (SELECT run_id, runtime, left(runtime_version, 400) AS runtime_version, instrumentation,
             labels['jitserver_role'] AS jitserver_role
      FROM runs) r ON r.run_id = c.run_id
LEFT JOIN methods m ON m.run_id = c.run_id AND m.method_id = c.method_id
LEFT JOIN step_roots t ON t.run_id = c.run_id AND t.compile_id = c.compile_id
ORDER BY id

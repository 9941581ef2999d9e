-- A limit on the callee's size that shrinks as the root grows. It starts at C2's own limits, 325 bytes for a call that a
-- quarter of its caller's invocations make and 35 for any other, and halves with every 400 bytes in the tree.
-- Trivial and force-inline callees are always inlined.
SELECT site_id,
       CASE
           WHEN is_force_inline OR callee_bytes <= 6 THEN true
           WHEN call_count = 0 THEN false
           WHEN call_count >= caller_count / 4 THEN callee_bytes <= 325 * power(0.5, tree_bytes_before / 400)
           ELSE callee_bytes <= 35 * power(0.5, tree_bytes_before / 400)
       END IS TRUE AS inline
FROM sites

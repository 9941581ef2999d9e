-- Inline what the size model says will not grow the code, and what asks to be inlined. The model is fitted to the
-- measured inlines of --lake, so run capture --marginal and ingest first.
SELECT site_id, (is_force_inline OR predicted_size_delta_bytes <= 0) IS TRUE AS inline
FROM sites

SELECT caller_id AS method_id, call_offset, compile_id, morphism, dispatch, top_type, top_share, receivers, may_be_cast
FROM site_receivers
ORDER BY caller_id, call_offset

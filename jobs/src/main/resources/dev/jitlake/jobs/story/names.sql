SELECT DISTINCT full_name, method_name, type_name FROM methods

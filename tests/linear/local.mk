tests_libsupport_la_SOURCES += tests/linear/chains.c tests/linear/chains.h

unit_tests += tests/linear/test_bicgstab
unit_tests += tests/linear/test_elimination
unit_tests += tests/linear/test_numbering
unit_tests += tests/linear/test_renewal
unit_tests += tests/linear/test_system
unit_tests += tests/linear/test_wide

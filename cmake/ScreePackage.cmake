install(TARGETS scree EXPORT scree-targets)
install(DIRECTORY include/scree TYPE INCLUDE)

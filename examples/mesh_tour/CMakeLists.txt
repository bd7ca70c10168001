add_subdirectory(sandbox3d)

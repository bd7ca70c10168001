// Reads a level from a Wavefront OBJ file.
#pragma once

#include <sandbox3d/level.hpp>
#include <string>

/// Throws `std::runtime_error`, naming the cause, if the file is not a mesh. Materials are not read.
sandbox3d::Level read_obj(const std::string& path);

#include "obj_file.hpp"

#include <tiny_obj_loader.h>

#include <cmath>
#include <cstddef>
#include <fstream>
#include <stdexcept>
#include <vector>

sandbox3d::Level read_obj(const std::string& path) {
    std::ifstream file(path);
    if (!file) {
        throw std::runtime_error("cannot be opened");
    }
    // tinyobjloader would skip the whole first line, and give every face the wrong vertices.
    if (file.peek() == 0xEF) {
        file.ignore(3);
    }
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warnings;
    std::string errors;
    if (!tinyobj::LoadObj(&attributes, &shapes, &materials, &warnings, &errors, &file)) {
        throw std::runtime_error(errors);
    }
    const auto vertex = [&](tinyobj::index_t index) {
        const std::size_t first = static_cast<std::size_t>(index.vertex_index) * 3;
        const sandbox3d::Vec3 v(attributes.vertices.at(first), attributes.vertices.at(first + 1),
                                attributes.vertices.at(first + 2));
        if (!std::isfinite(v.x + v.y + v.z)) {
            throw std::runtime_error("vertex " + std::to_string(index.vertex_index + 1) + " is not finite");
        }
        return v;
    };
    // It drops a polygon with a missing vertex, and only warns.
    const std::size_t vertex_count = attributes.vertices.size() / 3;
    const std::string missing =
        "a face names a vertex that is not among the " + std::to_string(vertex_count) + " in the file";
    if (warnings.find("Vertex indices out of bounds") != std::string::npos ||
        warnings.find("invalid vertex index") != std::string::npos) {
        throw std::runtime_error(missing);
    }
    sandbox3d::Level level;
    for (const tinyobj::shape_t& shape : shapes) {
        const std::vector<tinyobj::index_t>& indices = shape.mesh.indices;
        for (const tinyobj::index_t index : indices) {
            if (static_cast<std::size_t>(index.vertex_index) >= vertex_count) {
                throw std::runtime_error(missing);
            }
        }
        for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
            level.mesh.push_back({vertex(indices[i]), vertex(indices[i + 1]), vertex(indices[i + 2])});
        }
    }
    if (level.mesh.empty()) {
        throw std::runtime_error("has no faces: is it a Wavefront OBJ file, saved as ASCII or UTF-8?");
    }
    return level;
}

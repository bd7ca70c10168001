#include "level.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace sandbox {
namespace {

std::vector<std::string_view> split_rows(std::string_view text) {
    std::vector<std::string_view> rows;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("/\r\n"), text.size());
        if (end > 0) {
            rows.push_back(text.substr(0, end));
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return rows;
}

Level parse_rows(std::string_view text) {
    const std::vector<std::string_view> rows = split_rows(text);
    Level level(rows.empty() ? 0 : static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
    int y = 0;
    for (const std::string_view row : rows) {
        const std::string where = "level row y = " + std::to_string(y);
        if (row.size() != rows[0].size()) {
            throw std::invalid_argument(where + " is not as long as the first row");
        }
        int x = 0;
        for (const char letter : row) {
            const auto cell = static_cast<Cell>(letter);
            if (cell != Cell::floor && !block_of(cell, x, y)) {
                throw std::invalid_argument(where + " has the unknown letter '" + letter + "'");
            }
            level.paint(x++, y, cell);
        }
        ++y;
    }
    return level;
}

}  // namespace

Level::Level(int width, int height, Cell fill) : width_(width), height_(height) {
    if (std::min(width, height) < 1 || std::max(width, height) > largest_side) {
        throw std::invalid_argument("a level's sides must be from 1 to " + std::to_string(largest_side) + " cells");
    }
    cells_.assign(index(0, height), fill);
}

Level::Level(std::string_view rows) : Level(parse_rows(rows)) {}

void Level::paint(int x, int y, Cell cell) {
    if (contains(x, y)) {
        cells_[index(x, y)] = cell;
    }
}

void Level::replace(Cell before, Cell after) { std::replace(cells_.begin(), cells_.end(), before, after); }

BlockId Level::add(const Block& block) {
    blocks_.push_back({BlockId{blocks_added_++}, block});
    return blocks_.back().id;
}

void Level::remove(BlockId id) {
    std::erase_if(blocks_, [id](const Placed& placed) { return placed.id == id; });
}

std::vector<Block> Level::obstacles() const {
    std::vector<Block> result;
    Level left = *this;
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            const Cell kind = left.cell(x, y);
            std::optional<Block> block = block_of(kind, x, y);
            if (!block) {
                continue;
            }
            const auto run = [&](int row, int most) {
                int count = 0;
                while (count < most && left.contains(x + count, row) && left.cell(x + count, row) == kind) {
                    ++count;
                }
                return count;
            };
            const int columns = run(y, kind == Cell::thin_along_y ? 1 : width_);
            int rows = 0;
            do {
                std::fill_n(&left.cells_[index(x, y + rows++)], columns, Cell::floor);
            } while (kind != Cell::thin_along_x && run(y + rows, columns) == columns);
            const Vec2 growth{static_cast<float>(columns - 1), static_cast<float>(rows - 1)};
            result.push_back({block->centre + growth / 2, block->size + growth, block->kind});
        }
    }
    for (const Placed& placed : blocks_) {
        result.push_back(placed.block);
    }
    return result;
}

}  // namespace sandbox

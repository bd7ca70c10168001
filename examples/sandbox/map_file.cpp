#include "map_file.hpp"

#include <cctype>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <fstream>
#include <stdexcept>

namespace sandbox {
namespace {

constexpr std::string_view blanks = " \t\r";

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

/// The start of some text from the file, fit to show in a message.
std::string excerpt(std::string_view text) {
    std::string result = "'";
    for (const char letter : text.substr(0, 24)) {
        result += letter >= ' ' && letter <= '~' ? letter : '?';
    }
    return result + "'";
}

/// Hands out the lines that are not blank, and reports faults by line number.
class MapLines {
  public:
    MapLines(std::istream& text, const std::string& name) : text_(text), name_(name) {}

    /// Empty at the end of the file.
    std::string_view next() {
        while (std::getline(text_, line_)) {
            if (++number_ == 1 && line_.starts_with("\xEF\xBB\xBF")) {
                line_.erase(0, 3);
            }
            if (line_.find('\0') != std::string::npos) {
                fail("the file is UTF-16 or binary; save it as ASCII or UTF-8");
            }
            if (trimmed(line_).find('\r') != std::string_view::npos) {
                fail("lines end in a lone CR; save the file with LF or CRLF line ends");
            }
            if (!trimmed(line_).empty()) {
                return trimmed(line_);
            }
        }
        if (text_.bad()) {
            fail("cannot be read as a file");
        }
        return {};
    }

    [[noreturn]] void fail(const std::string& cause) const {
        throw std::runtime_error(name_ + (number_ > 0 ? ":" + std::to_string(number_) : "") + ": " + cause);
    }

  private:
    std::istream& text_;
    const std::string& name_;
    std::string line_;
    int number_ = 0;
};

int read_side(const MapLines& lines, const std::string& key, const std::string& value) {
    int side = 0;
    const char* const end = value.data() + value.size();
    if (std::from_chars(value.data(), end, side).ptr != end || side < 1 || side > Level::largest_side) {
        lines.fail("the " + key + " must be a whole number from 1 to " + std::to_string(Level::largest_side) +
                   ", not " + excerpt(value));
    }
    return side;
}

/// Reads up to the line "map", and returns a level of the size given there.
Level read_header(MapLines& lines) {
    int width = 0;
    int height = 0;
    while (true) {
        const std::string_view line = lines.next();
        std::string key(line.substr(0, line.find_first_of(blanks)));
        const std::string value(trimmed(line.substr(key.size())));
        for (char& letter : key) {
            letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
        }
        if (key == "map") {
            break;
        }
        if (key == "width" || key == "height") {
            (key == "width" ? width : height) = read_side(lines, key, value);
        } else if (key.empty()) {
            lines.fail("the file ends before the line 'map'");
        } else if (key != "type") {
            lines.fail("expected 'type', 'height', 'width' or 'map' as in a Moving AI map, not " + excerpt(line));
        }
    }
    if (width == 0 || height == 0) {
        lines.fail(std::string("the header gives no ") + (width == 0 ? "width" : "height"));
    }
    return {width, height};
}

}  // namespace

Level read_map(std::istream& text, const std::string& name) {
    MapLines lines(text, name);
    Level level = read_header(lines);
    const std::string height = std::to_string(level.height());
    for (int y = 0; y < level.height(); ++y) {
        const std::string_view row = lines.next();
        if (row.empty()) {
            lines.fail("the file ends after " + std::to_string(y) + " of " + height + " rows");
        }
        int x = 0;
        for (const char letter : row) {
            if (std::string_view("@OTW").find(letter) != std::string_view::npos) {
                level.paint(x, y, Cell::wall);
            } else if (std::string_view(".GS").find(letter) == std::string_view::npos) {
                lines.fail("cell " + std::to_string(x + 1) + " is " + excerpt({&letter, 1}) + ", not one of .GS@OTW");
            }
            ++x;
        }
        if (x != level.width()) {
            lines.fail("the row has " + std::to_string(x) + " cells, but the width is " +
                       std::to_string(level.width()));
        }
    }
    if (!lines.next().empty()) {
        lines.fail("there are more rows than the height of " + height);
    }
    return level;
}

Level load_map(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error(path + ": cannot be opened: " + std::strerror(errno));
    }
    return read_map(file, path);
}

}  // namespace sandbox

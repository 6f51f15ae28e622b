#include "import/obj_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <vector>

#include "import/files.h"

namespace sightline {
namespace {

using Words = std::vector<std::string_view>;

// Reads one statement at a time.
class Statements {
 public:
  explicit Statements(std::string_view text) : rest_(text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text) {}

  // Returns false at the end of the text. The words of a blank line are empty.
  bool next(Words& words) {
    words.clear();
    if (rest_.empty()) return false;
    add_line(words);
    while (!words.empty() && words.back() == "\\") {
      words.pop_back();
      add_line(words);
    }
    return true;
  }

  std::size_t line() const { return line_; }
  // Whether the last line read had no line end.
  bool is_unfinished() const { return unfinished_; }

 private:
  void add_line(Words& words) {
    ++line_;
    const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
    std::string_view line = rest_.substr(0, end);
    unfinished_ = end == rest_.size();
    rest_.remove_prefix(std::min(rest_.size(), end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1)));
    constexpr std::string_view kSpace = " \t\f\v\x1A";
    for (std::size_t start = 0; (start = line.find_first_not_of(kSpace)) != std::string_view::npos;) {
      line.remove_prefix(start);
      if (line[0] == '#') return;
      words.push_back(line.substr(0, line.find_first_of(kSpace)));
      line.remove_prefix(words.back().size());
    }
  }

  std::string_view rest_;
  std::size_t line_ = 0;
  bool unfinished_ = false;
};

template <typename T>
std::optional<T> number(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  T value{};
  const auto result = std::from_chars(word.data(), word.data() + word.size(), value);
  return result.ec == std::errc{} && result.ptr == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

std::string quoted(std::string_view word) {
  std::string shown(word.substr(0, 40));
  for (char& letter : shown) letter = letter >= 0 && letter < ' ' ? '?' : letter;
  return "'" + shown + "'";
}

std::optional<std::string> vertex_fault(const Words& words) {
  if (words.size() < 4) return "a vertex needs three numbers; is the file truncated?";
  for (std::size_t i = 1; i < 4; ++i) {
    const std::optional<double> value = number<double>(words[i]);
    if (!value || !std::isfinite(*value)) return quoted(words[i]) + " is not a number such as -1.5 or 2e3";
  }
  return std::nullopt;
}

std::optional<std::string> face_fault(const Words& words, std::int64_t vertices) {
  if (words.size() < 4) return "a face needs at least three corners; is the file truncated?";
  if (words.size() > kMaxFaceCorners + 1)
    return "a face can have at most " + std::to_string(kMaxFaceCorners) + " corners";
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::optional<std::int64_t> index = number<std::int64_t>(words[i].substr(0, words[i].find('/')));
    if (!index || *index == 0 || *index > vertices || *index < -vertices) {
      return quoted(words[i]) + " is not one of the " + std::to_string(vertices) + " vertices that come before it";
    }
  }
  return std::nullopt;
}

// A file that was typed may lack its last line end, but that line is then a whole face, and never a vertex.
bool is_cut_short(std::string_view keyword, const Words& words) {
  if (keyword != "f") return keyword.starts_with('v');
  const auto slashes = [](std::string_view word) { return std::count(word.begin(), word.end(), '/'); };
  return words.back().ends_with('/') || slashes(words.back()) < slashes(words[1]);
}

}  // namespace

bool has_vertex_line(std::string_view text) {
  Statements statements(text);
  for (Words words; statements.next(words);) {
    if (words.size() >= 2 && lowercase(words[0]) == "v") return true;
  }
  return false;
}

Result<std::string> checked_obj_text(std::string_view text, KeywordCase keyword_case) {
  std::string clean;
  clean.reserve(text.size());
  std::int64_t vertices = 0;
  Statements statements(text);
  for (Words words; statements.next(words);) {
    if (words.empty()) continue;
    const std::string keyword = keyword_case == KeywordCase::kLower ? lowercase(words[0]) : std::string(words[0]);
    const auto fault = keyword == "v"   ? vertex_fault(words)
                       : keyword == "f" ? face_fault(words, vertices)
                                        : std::nullopt;
    if (fault) return Error{"line " + std::to_string(statements.line()) + ": " + *fault};
    if (keyword_case == KeywordCase::kLower && statements.is_unfinished() && is_cut_short(keyword, words)) {
      return Error{"line " + std::to_string(statements.line()) +
                   ": the file ends in the middle of this line; it is truncated"};
    }
    vertices += keyword == "v" ? 1 : 0;
    clean += keyword;
    for (std::size_t i = 1; i < words.size(); ++i) (clean += ' ') += words[i];
    clean += '\n';
  }
  return clean;
}

}  // namespace sightline

// Help for a mistyped word.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "import/files.h"

namespace sightline {

inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t best = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == b[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

/// Names the known word that was probably meant, or else all of them.
inline std::string suggest(std::string_view typed, std::span<const std::string_view> known) {
  const std::string word = lowercase(typed.substr(0, 64));
  const auto nearest = std::min_element(known.begin(), known.end(), [&](std::string_view a, std::string_view b) {
    return edit_distance(word, a) < edit_distance(word, b);
  });
  if (edit_distance(word, *nearest) <= 2) return "did you mean \"" + std::string(*nearest) + "\"?";
  std::string list;
  for (const std::string_view name : known) (list += list.empty() ? "the choices are " : ", ") += name;
  return list;
}

}  // namespace sightline

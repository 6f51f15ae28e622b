// Checking that settings are in range.
#pragma once

#include <array>
#include <cstdio>
#include <initializer_list>
#include <optional>
#include <string>

#include "sightline/result.h"

namespace sightline {

struct Limit {
  const char* name;
  double value;
  double min;
  double max;
};

/// `kind` begins the message, as in "the movement setting".
inline std::optional<Error> first_broken(const char* kind, std::initializer_list<Limit> limits) {
  for (const auto& [name, value, min, max] : limits) {
    if (value >= min && value <= max) continue;
    std::array<char, 96> range{};
    std::snprintf(range.data(), range.size(), " is %g; it must be from %g to %g", value, min, max);
    return Error{std::string(kind) + " " + name + range.data()};
  }
  return std::nullopt;
}

}  // namespace sightline

// What --json prints.
#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace sightline::cli {

using Json = nlohmann::ordered_json;

/// A name from a level or a path may not be UTF-8.
inline void print_json(const Json& object) { fmt::print("{}\n", object.dump(-1, ' ', false, Json::error_handler_t::replace)); }

}  // namespace sightline::cli

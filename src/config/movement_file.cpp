#include <toml++/toml.h>

#include <charconv>
#include <map>

#include "import/suggestion.h"
#include "movement/tunables.h"
#include "sightline/config.h"

namespace sightline {
namespace {

constexpr std::int64_t kVersion = 1;

std::vector<std::string_view> known_keys() {
  std::vector<std::string_view> keys{"version", "tick_rate"};
  for (const Tunable& tunable : kTunables) keys.emplace_back(tunable.name);
  for (const Switch& choice : kSwitches) keys.emplace_back(choice.name);
  return keys;
}

// Returns what is wrong, or nothing.
std::optional<std::string> take(const std::string& key, const toml::node& value, MovementSettings& settings) {
  if (key == "tick_rate") {
    const std::optional<int> rate = value.is_number() ? value.value<int>() : std::nullopt;
    settings.tick_rate = rate.value_or(0);
    return rate ? std::nullopt : std::optional(key + " must be a whole number from 20 to 128");
  }
  if (const auto* tunable = std::ranges::find(kTunables, key, &Tunable::name); tunable != kTunables.end()) {
    if (!value.is_number()) return key + " must be a number, in " + tunable->unit;
    const double number =
        value.is_integer() ? static_cast<double>(value.as_integer()->get()) : value.as_floating_point()->get();
    settings.*tunable->field = static_cast<float>(std::clamp(number, -1e30, 1e30));
    return std::nullopt;
  }
  if (const auto* choice = std::ranges::find(kSwitches, key, &Switch::name); choice != kSwitches.end()) {
    if (!value.is_boolean()) return key + " must be true or false";
    settings.*choice->field = value.as_boolean()->get();
    return std::nullopt;
  }
  if (value.is_table())
    return "[" + key.substr(0, 40) + "] is a table, and this file has none; put each setting at the top";
  return "unknown key \"" + key.substr(0, 40) + "\"; " + suggest(key, known_keys());
}

// The parser nests one call for each part of a dotted key, and sets no limit on them.
std::optional<std::size_t> line_with_too_many_dots(std::string_view toml) {
  constexpr int kMaxDots = 256;
  std::size_t line = 1;
  int dots = 0;
  for (const char letter : toml) {
    if (letter == '\n') ++line;
    dots = letter == '\n' ? 0 : dots + (letter == '.' ? 1 : 0);
    if (dots > kMaxDots) return line;
  }
  return std::nullopt;
}

std::string shortest(float number) {
  std::array<char, 64> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed).ptr};
}

}  // namespace

Result<MovementSettings> parse_movement(std::string_view toml, const std::string& name, const MovementSettings& base) {
  const auto at = [&](std::size_t line, const std::string& cause) {
    return Error{name + ":" + std::to_string(line) + ": " + cause};
  };
  if (toml.size() > kMaxConfigSize) return Error{name + ": a movement file can be at most 64 KiB"};
  if (const auto line = line_with_too_many_dots(toml)) return at(*line, "a line can have at most 256 dots");
  toml::table table;
  try {
    table = toml::parse(toml);
  } catch (const toml::parse_error& error) {
    return at(error.source().begin.line, std::string(error.description()));
  }
  if (const toml::node* version = table.get("version");
      version != nullptr && version->value_exact<std::int64_t>() != kVersion)
    return at(version->source().begin.line,
              "this program reads version " + std::to_string(kVersion) + ", written as a whole number");

  MovementSettings settings = base;
  std::map<std::string, std::size_t> lines;
  for (const auto& [typed, value] : table) {
    const std::string key = lowercase(typed.str());
    const std::size_t line = typed.source().begin.line;
    if (!lines.emplace(key, line).second) return at(std::max(line, lines[key]), key + " is given twice");
    if (typed == "version") continue;
    if (const std::optional<std::string> cause = take(key, value, settings)) return at(line, *cause);
  }
  const std::optional<Error> error = settings.check();
  if (!error) return settings;
  for (const auto& [key, line] : lines) {
    if (error->message.find(" " + key + " is ") != std::string::npos) return at(line, error->message);
  }
  return Error{name + ": " + error->message + ", given the settings in this file; set it too"};
}

std::string format_movement(const MovementSettings& settings) {
  std::string text = "version = " + std::to_string(kVersion) + "\n\n";
  const auto add = [&](const char* name, const std::string& value, const std::string& unit) {
    std::string line = std::string(name) + " = " + value;
    if (!unit.empty())
      line.append(std::max<std::size_t>(30, line.size() + 1) - line.size(), ' ').append("# ").append(unit);
    text += line + "\n";
  };
  add("tick_rate", std::to_string(settings.tick_rate), "steps a second");
  for (const Tunable& tunable : kTunables) add(tunable.name, shortest(settings.*tunable.field), tunable.unit);
  for (const Switch& choice : kSwitches) add(choice.name, settings.*choice.field ? "true" : "false", "");
  return text;
}

}  // namespace sightline

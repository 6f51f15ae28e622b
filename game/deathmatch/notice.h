// What the deathmatch tells clients. No notice holds a position.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "sightline/types.h"

namespace sightline::game {

struct Notice {
  enum class Kind : std::uint8_t {
    /// To a shooter: its shot hit. `value` is the BodyPart.
    kHitConfirmed,
    /// To a player: its health is now `value`.
    kHealth,
    /// To all: `player` died, and `value` is the killer's id, or its own after a fall.
    kDeath,
    /// To all: `player` has `value` kills.
    kScore,
  };
  static constexpr std::size_t kSize = 5;

  Kind kind{};
  PlayerId player{};
  std::uint16_t value = 0;

  std::array<std::uint8_t, kSize> encode() const {
    const auto byte = [](std::size_t number) { return static_cast<std::uint8_t>(number); };
    return {static_cast<std::uint8_t>(kind), byte(index_of(player)), byte(index_of(player) >> 8U), byte(value),
            byte(value >> 8U)};
  }

  static std::optional<Notice> decode(Bytes bytes) {
    if (bytes.size() != kSize || bytes[0] > static_cast<std::uint8_t>(Kind::kScore)) return std::nullopt;
    const auto word = [&](std::size_t at) { return static_cast<std::uint16_t>(bytes[at] | bytes[at + 1] << 8U); };
    return Notice{static_cast<Kind>(bytes[0]), player_at(word(1)), word(3)};
  }
};

}  // namespace sightline::game

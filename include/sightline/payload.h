// What Server and Client hand to a transport.
#pragma once

#include <array>
#include <cstdint>

#include "sightline/types.h"

namespace sightline {

/// One packet's worth of bytes. The transport may lose, repeat and reorder payloads, but must not alter them.
struct Payload {
  /// With the most that the bundled transport adds, this makes a datagram of 1,200 bytes.
  static constexpr std::size_t kMaxSize = 1175;

  /// Who it is for, when it is from a server.
  PlayerId player{};
  std::size_t size = 0;
  std::array<std::uint8_t, kMaxSize> data{};

  Bytes bytes() const { return {data.data(), size}; }
};

/// The longest reliable message that a game can send, in bytes.
inline constexpr std::size_t kMaxMessageSize = 0xFFFF;

}  // namespace sightline

// Little-endian numbers to and from bytes, whatever the machine's own order.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sightline/geometry.h"
#include "sightline/types.h"

namespace sightline {

inline Bytes bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

class ByteWriter {
 public:
  explicit ByteWriter(std::vector<std::uint8_t>& out) : out_(out) {}

  template <typename T>
  void put(T value) {
    if constexpr (std::is_same_v<T, Vec3>) {
      for (int axis = 0; axis < 3; ++axis) put(value[axis]);
    } else if constexpr (std::is_same_v<T, float>) {
      put(std::bit_cast<std::uint32_t>(value));
    } else {
      for (std::size_t i = 0; i < sizeof(T); ++i) {
        out_.push_back(static_cast<std::uint8_t>(static_cast<std::uint64_t>(value) >> (8 * i)));
      }
    }
  }

  void put_bytes(Bytes bytes) { out_.insert(out_.end(), bytes.begin(), bytes.end()); }

 private:
  std::vector<std::uint8_t>& out_;
};

/// Reading past the end gives zeros and clears ok(), so a decoder need check only once.
class ByteReader {
 public:
  explicit ByteReader(Bytes bytes) : rest_(bytes) {}

  template <typename T>
  T get() {
    if constexpr (std::is_same_v<T, Vec3>) {
      return Vec3{get<float>(), get<float>(), get<float>()};
    } else if constexpr (std::is_same_v<T, float>) {
      return std::bit_cast<float>(get<std::uint32_t>());
    } else {
      const Bytes bytes = get_bytes(sizeof(T));
      std::uint64_t value = 0;
      for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
      return static_cast<T>(value);
    }
  }

  Bytes get_bytes(std::size_t count) {
    if (count > rest_.size()) {
      fail();
      return {};
    }
    const Bytes bytes = rest_.first(count);
    rest_ = rest_.subspan(count);
    return bytes;
  }

  /// A 32-bit count of items that each take at least `item_size` bytes. One that cannot fit in what is left fails.
  std::size_t get_count(std::size_t item_size) {
    const std::size_t count = get<std::uint32_t>();
    if (count > rest_.size() / item_size) fail();
    return ok_ ? count : 0;
  }

  Bytes rest() const { return rest_; }
  bool ok() const { return ok_; }

 private:
  void fail() {
    ok_ = false;
    rest_ = {};
  }

  Bytes rest_;
  bool ok_ = true;
};

/// 64-bit FNV-1a: tells data apart, but does not resist forgery.
class Fingerprint {
 public:
  static std::uint64_t of(Bytes bytes) {
    Fingerprint hash;
    hash.add(bytes);
    return hash.value();
  }

  void add(Bytes bytes) {
    for (const std::uint8_t byte : bytes) value_ = (value_ ^ byte) * 0x100000001B3;
  }
  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0xCBF29CE484222325;
};

}  // namespace sightline

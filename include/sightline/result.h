// Failure as a returned value: the library throws nothing.
#pragma once

#include <optional>
#include <string>
#include <utility>

namespace sightline {

/// Says where, what, and what to do, in words fit to show a user.
struct Error {
  std::string message;
};

/// A value, or the reason that there is none. Test it before taking the value.
template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() & { return *value_; }
  const T& operator*() const& { return *value_; }
  T operator*() && { return std::move(*value_); }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  const Error& error() const { return error_; }

 private:
  std::optional<T> value_;
  Error error_;
};

}  // namespace sightline

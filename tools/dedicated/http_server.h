// A small HTTP server on a thread of its own, for status pages.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "sightline/transport.h"

namespace sightline::tools {

class HttpServer {
 public:
  struct Page {
    unsigned status = 200;
    std::string body;
    std::string content_type = "text/plain; charset=utf-8";
  };

  /// Answers a GET of a path. It is called on the server's thread.
  using Handler = std::function<Page(std::string_view path)>;

  static Result<std::unique_ptr<HttpServer>> open(const Address& address, Handler handler);
  ~HttpServer();

  Address address() const;

 private:
  struct State;
  explicit HttpServer(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace sightline::tools

#include "tools/dedicated/http_server.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <thread>

#include "transport/endpoint.h"

namespace sightline::tools {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using Tcp = asio::ip::tcp;

constexpr std::chrono::seconds kPatience{5};
constexpr std::uint32_t kMaxHeaderBytes = 8192;
constexpr long kMaxExchanges = 128;

// One request and its response. It lives as long as an operation on it is pending.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Tcp::socket socket, std::shared_ptr<const HttpServer::Handler> handler)
      : stream_(std::move(socket)), handler_(std::move(handler)) {}

  void start() {
    stream_.expires_after(kPatience);
    parser_.header_limit(kMaxHeaderBytes);
    http::async_read_header(stream_, buffer_, parser_,
                            [self = shared_from_this()](beast::error_code error, std::size_t) {
                              if (!error) self->respond();
                            });
  }

 private:
  void respond() {
    const http::verb method = parser_.get().method();
    const std::string_view target = parser_.get().target();
    HttpServer::Page page{405, "only GET and HEAD are served\n"};
    if (method == http::verb::get || method == http::verb::head) page = (*handler_)(target.substr(0, target.find('?')));
    response_.result(page.status);
    response_.set(http::field::content_type, page.content_type);
    response_.keep_alive(false);
    response_.content_length(page.body.size());
    if (method != http::verb::head) response_.body() = std::move(page.body);
    http::async_write(stream_, response_, [self = shared_from_this()](beast::error_code error, std::size_t) {
      self->stream_.socket().shutdown(Tcp::socket::shutdown_send, error);
    });
  }

  beast::tcp_stream stream_;
  std::shared_ptr<const HttpServer::Handler> handler_;
  beast::flat_buffer buffer_;
  http::request_parser<http::empty_body> parser_;
  http::response<http::string_body> response_;
};

}  // namespace

struct HttpServer::State {
  void accept() {
    acceptor.async_accept([this](beast::error_code error, Tcp::socket socket) {
      // Each exchange holds the handler, which counts them.
      if (!error && handler.use_count() <= kMaxExchanges)
        std::make_shared<Exchange>(std::move(socket), handler)->start();
      // An error such as running out of descriptors would repeat at once.
      pause.expires_after(std::chrono::milliseconds(error ? 100 : 0));
      pause.async_wait([this](beast::error_code) { accept(); });
    });
  }

  std::shared_ptr<const Handler> handler;
  asio::io_context context;
  Tcp::acceptor acceptor{context};
  asio::steady_timer pause{context};
  Address address;
  std::thread thread;
};

Result<std::unique_ptr<HttpServer>> HttpServer::open(const Address& address, Handler handler) {
  try {
    auto state = std::make_unique<State>();
    state->handler = std::make_shared<const Handler>(std::move(handler));
    state->acceptor = Tcp::acceptor(state->context, to_endpoint<Tcp>(address));
    state->address = to_address(state->acceptor.local_endpoint());
    state->accept();
    state->thread = std::thread([&context = state->context] { context.run(); });
    return std::unique_ptr<HttpServer>(new HttpServer(std::move(state)));
  } catch (const boost::system::system_error& error) {
    return Error{"cannot open HTTP " + to_string(address) + ": " + error.code().message()};
  }
}

HttpServer::HttpServer(std::unique_ptr<State> state) : state_(std::move(state)) {}

HttpServer::~HttpServer() {
  state_->context.stop();
  state_->thread.join();
}

Address HttpServer::address() const { return state_->address; }

}  // namespace sightline::tools

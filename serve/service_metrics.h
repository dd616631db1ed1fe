// What `GET /metrics` reports. Thread-safe. docs/serve.md lists the series.

#ifndef ZIMO_SERVE_SERVICE_METRICS_H_
#define ZIMO_SERVE_SERVICE_METRICS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "base/json_fwd.h"
#include "prometheus/counter.h"
#include "prometheus/family.h"
#include "prometheus/histogram.h"
#include "prometheus/registry.h"

namespace zimo {

class ServiceMetrics {
 public:
  static constexpr std::string_view kContentType =
      "text/plain; version=0.0.4; charset=utf-8";

  ServiceMetrics();

  // `route` is one of the server's own or empty, so a client cannot add series.
  void CountRequest(std::string_view route, int status, double seconds);
  void CountDecision(const Json& answer);
  void CountReload(bool succeeded);
  void CountLostLogLine();
  std::int64_t lost_log_lines() const;

  // In Prometheus's text format.
  std::string Text() const;

 private:
  using Counters = prometheus::Family<prometheus::Counter>;

  Counters& AddCounters(const std::string& name, const std::string& help);

  prometheus::Registry registry_;
  Counters& requests_;
  Counters& errors_;
  Counters& decisions_;
  Counters& reloads_;
  prometheus::Counter& rules_disagree_;
  prometheus::Counter& ignored_fields_;
  prometheus::Counter& lost_log_lines_;
  prometheus::Family<prometheus::Histogram>& latency_;
};

}  // namespace zimo

#endif  // ZIMO_SERVE_SERVICE_METRICS_H_

#include "kernel/compile/trace_fallback.h"

#include "arith/quadrature/fallback.h"

namespace lemmacert::kernel {

arith::Value trace_with_fallback(Tracer& tracer, const Expr& binder, const Method& sharp,
                                 const Method& plain) {
  const std::vector<Expr> symbols = binder.free_symbols();
  arith::TapeBuilder builder;
  Tracer inner(builder);
  for (const Expr& symbol : symbols) inner.define(symbol, builder.input());
  const arith::Value first = sharp(inner), second = plain(inner);
  return first_defined(tracer.builder(), builder.finish({&first, 1}), builder.finish({&second, 1}),
                       tracer.trace(symbols));
}

}  // namespace lemmacert::kernel

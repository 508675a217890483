// Small vectors, and products with matrices that are arrays of them.
#pragma once
#include <algorithm>

#ifdef __AVX512F__
constexpr int LANE = 16;  // floats in a register
#else
constexpr int LANE = 8;
#endif

template <int N>
struct Vector {
  using Lane = float __attribute__((vector_size(LANE * sizeof(float))));
  union {
    float at[N];
    Lane lanes[N / LANE];
  };

  void add(const Vector& other, float times = 1) {
    for (int i = 0; i < N / LANE; i++) lanes[i] += other.lanes[i] * times;
  }
  float dot(const Vector& other) const {
    Lane sums = {};
    for (int i = 0; i < N / LANE; i++) sums += lanes[i] * other.lanes[i];
    float sum = 0;
    for (int i = 0; i < LANE; i++) sum += sums[i];
    return sum;
  }
  void clipped_relu() {
    const Lane zero = {}, four = zero + 4;
    for (Lane& x : lanes) x = x > zero ? x : zero, x = x < four ? x : four;
  }
  // This vector, seen as a row of shorter ones.
  template <int M>
  Vector<M>& part(int index) {
    return *reinterpret_cast<Vector<M>*>(at + index * M);
  }
};

// out += in @ matrix
template <int IN, int OUT>
void add_product(Vector<OUT>& out, const Vector<IN>& in, const Vector<OUT> (&matrix)[IN]) {
  Vector<OUT> even = out, odd = {};  // two sums, so that neither waits for the other
  for (int k = 0; k < IN; k += 2)
    even.add(matrix[k], in.at[k]), odd.add(matrix[k + 1], in.at[k + 1]);
  even.add(odd), out = even;
}

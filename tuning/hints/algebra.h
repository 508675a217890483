// Small vectors, and products of matrices that are arrays of them.
#pragma once
#include <algorithm>

template <int N>
struct Vector {
  using Lanes = float __attribute__((vector_size(64)));
  union {
    float at[N];
    Lanes lanes[N / 16];
  };

  void add(const Vector& other, float times = 1) {
    for (int i = 0; i < N / 16; i++) lanes[i] += other.lanes[i] * times;
  }
  float dot(const Vector& other) const {
    float sum = 0;
    for (int i = 0; i < N; i++) sum += at[i] * other.at[i];
    return sum;
  }
  void clipped_relu() {
    const Lanes zero = {}, four = zero + 4;
    for (Lanes& x : lanes) x = x > zero ? x : zero, x = x < four ? x : four;
  }
  // Takes a gradient back through `activate`.
  void gate(const Vector& output) {
    const Lanes zero = {};
    for (int i = 0; i < N / 16; i++)
      lanes[i] = output.lanes[i] * (4 - output.lanes[i]) > zero ? lanes[i] : zero;
  }
  // This vector, seen as a row of shorter ones.
  template <int M>
  Vector<M>& part(int index) {
    return *reinterpret_cast<Vector<M>*>(at + index * M);
  }
};

constexpr int BLOCK = 4;  // rows that are summed at once, in registers

// out[row] += left[row * ROW + k * STEP] * right[k], for all k. Rounds `rows` up to whole blocks.
template <int ROW, int STEP, int N>
void add_products(Vector<N>* out, int rows, const float* left, const Vector<N>* right, int count) {
  constexpr int LANES = std::min(N / 16, 4);
  for (int row = 0; row < rows; row += BLOCK)
    for (int lane = 0; lane < N / 16; lane += LANES) {
      typename Vector<N>::Lanes sums[BLOCK][LANES] = {};
      for (int k = 0; k < count; k++)
        for (int i = 0; i < BLOCK; i++)
          for (int j = 0; j < LANES; j++)
            sums[i][j] += left[(row + i) * ROW + k * STEP] * right[k].lanes[lane + j];
      for (int i = 0; i < BLOCK; i++)
        for (int j = 0; j < LANES; j++) out[row + i].lanes[lane + j] += sums[i][j];
    }
}

template <int IN, int OUT>
struct Matrix {
  Vector<OUT> rows[IN];

  void apply(const Vector<IN>* in, Vector<OUT>* out, int count) const {
    add_products<IN, 1>(out, count, in->at, rows, IN);
  }
  void apply(const Vector<IN>& in, Vector<OUT>& out) const {
    Vector<OUT> sums[BLOCK] = {};
    for (int k = 0; k < IN; k += BLOCK)
      for (int i = 0; i < BLOCK; i++) sums[i].add(rows[k + i], in.at[k + i]);
    for (const auto& sum : sums) out.add(sum);
  }
  void add_gradient(const Vector<IN>* in, const Vector<OUT>* slopes, int count) {
    add_products<1, IN>(rows, IN, in->at, slopes, count);
  }
  Matrix<OUT, IN> transposed() const {
    Matrix<OUT, IN> result;
    for (int i = 0; i < IN; i++)
      for (int j = 0; j < OUT; j++) result.rows[j].at[i] = rows[i].at[j];
    return result;
  }
};

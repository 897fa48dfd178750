import { addTo } from "./lists";

/** Solves a symmetric, positive definite system. It overwrites the matrix's lower triangle, which is all that it reads. */
export function solve(matrix: Float64Array, vector: Float64Array): Float64Array {
  return substitute(decompose(matrix, vector.length), vector);
}

/** The inverse of such a matrix, which is overwritten too. */
export function invert(matrix: Float64Array, size: number): Float64Array {
  const lower = decompose(matrix, size);
  const inverse = new Float64Array(size * size);
  for (let row = 0; row < size; row++) {
    const unit = new Float64Array(size);
    unit[row] = 1;
    inverse.set(substitute(lower, unit), row * size);
  }
  return inverse;
}

/** Cholesky's decomposition, in place. */
function decompose(matrix: Float64Array, size: number): Float64Array {
  const cell = (row: number, column: number): number => matrix[row * size + column] ?? 0;
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      let rest = cell(row, column);
      for (let k = 0; k < column; k++) rest -= cell(row, k) * cell(column, k);
      matrix[row * size + column] = row === column ? Math.sqrt(rest) : rest / cell(column, column);
    }
  }
  return matrix;
}

function substitute(lower: Float64Array, vector: Float64Array): Float64Array {
  const size = vector.length;
  const cell = (row: number, column: number): number => lower[row * size + column] ?? 0;
  const solution = vector.slice();
  for (let row = 0; row < size; row++) {
    for (let k = 0; k < row; k++) addTo(solution, row, -cell(row, k) * (solution[k] ?? 0));
    solution[row] = (solution[row] ?? 0) / cell(row, row);
  }
  for (let row = size - 1; row >= 0; row--) {
    for (let k = row + 1; k < size; k++) addTo(solution, row, -cell(k, row) * (solution[k] ?? 0));
    solution[row] = (solution[row] ?? 0) / cell(row, row);
  }
  return solution;
}

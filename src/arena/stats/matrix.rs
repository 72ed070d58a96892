use std::ops::{Index, IndexMut};

/// Solving stops once the residual has shrunk by this factor.
const SOLVE_TOLERANCE: f64 = 1e-6;

/// A square matrix, indexed by `(row, column)`. Its loops run along rows, so that they vectorize.
#[derive(Clone, Debug)]
pub struct Matrix {
    size: usize,
    cells: Vec<f64>,
}

impl Matrix {
    pub fn zero(size: usize) -> Self {
        Self { size, cells: vec![0.0; size * size] }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.cells.chunks(self.size)
    }

    /// Subtracts the row `index` from every row.
    pub fn subtract_row(&mut self, index: usize) {
        let row = self.cells[index * self.size..][..self.size].to_vec();
        for own in self.cells.chunks_mut(self.size) {
            add_scaled(own, -1.0, &row);
        }
    }

    pub fn transposed(&self) -> Self {
        let columns = (0..self.size).flat_map(|column| self.rows().map(move |row| row[column]));
        Self { size: self.size, cells: columns.collect() }
    }

    /// The row `vector` times this matrix. Its zeros cost nothing.
    fn weighted_rows(&self, vector: &[f64]) -> Vec<f64> {
        let mut sum = vec![0.0; self.size];
        for (row, &weight) in self.rows().zip(vector).filter(|(_, weight)| **weight != 0.0) {
            add_scaled(&mut sum, weight, row);
        }
        sum
    }

    /// The diagonal of `selfᵀ · middle · self`, which is quick if `middle` is mostly zeros.
    pub fn sandwich_diagonal(&self, middle: &Self) -> Vec<f64> {
        let mut diagonal = vec![0.0; self.size];
        for (own, weights) in self.rows().zip(middle.rows()) {
            for ((sum, left), right) in
                diagonal.iter_mut().zip(own).zip(self.weighted_rows(weights))
            {
                *sum += left * right;
            }
        }
        diagonal
    }

    /// For a connected graph's Laplacian: about the same as its pseudo-inverse times `vector`, by
    /// conjugate gradients with the diagonal as the preconditioner.
    pub fn laplacian_solve(&self, vector: Vec<f64>) -> Vec<f64> {
        let precondition = |residual: &[f64]| -> Vec<f64> {
            residual.iter().enumerate().map(|(index, it)| it / self[(index, index)]).collect()
        };
        let (mut solution, mut residual) = (vec![0.0; self.size], centred(vector));
        let mut direction = precondition(&residual);
        let mut error = dot(&residual, &direction);
        let goal = error * SOLVE_TOLERANCE.powi(2);
        // Without rounding, `size` steps would be enough.
        for _ in 0..4 * self.size {
            let image = self.weighted_rows(&direction);
            let curvature = dot(&direction, &image);
            if curvature <= 0.0 {
                break;
            }
            add_scaled(&mut solution, error / curvature, &direction);
            add_scaled(&mut residual, -error / curvature, &image);
            let mut next = precondition(&residual);
            let next_error = dot(&residual, &next);
            if next_error <= goal {
                break;
            }
            add_scaled(&mut next, next_error / error, &direction);
            (direction, error) = (next, next_error);
        }
        centred(solution)
    }

    /// The pseudo-inverse of a connected graph's Laplacian, whose rows again sum to zero.
    pub fn laplacian_inverse(self) -> Self {
        let shift = 1.0 / self.size as f64;
        self.shifted(shift).inverse().shifted(-shift)
    }

    fn shifted(mut self, shift: f64) -> Self {
        self.cells.iter_mut().for_each(|cell| *cell += shift);
        self
    }

    /// For a symmetric positive definite matrix, which needs no pivoting. Sweeping each pivot turns
    /// the lower triangle into that of the negated inverse.
    fn inverse(mut self) -> Self {
        let size = self.size;
        let lower = |one: usize, other: usize| (one.max(other), one.min(other));
        for pivot in 0..size {
            let column: Vec<_> = (0..size).map(|row| self[lower(row, pivot)]).collect();
            let divisor = column[pivot];
            for (index, row) in self.cells.chunks_mut(size).enumerate() {
                add_scaled(&mut row[..=index], -column[index] / divisor, &column);
            }
            for (row, cell) in column.iter().enumerate() {
                self[lower(row, pivot)] = cell / divisor;
            }
            self[(pivot, pivot)] = -1.0 / divisor;
        }
        for row in 0..size {
            for column in 0..=row {
                let cell = -self[(row, column)];
                (self[(row, column)], self[(column, row)]) = (cell, cell);
            }
        }
        self
    }
}

fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    for (sum, cell) in sum.iter_mut().zip(vector) {
        *sum += factor * cell;
    }
}

fn centred(vector: Vec<f64>) -> Vec<f64> {
    let mean = vector.iter().sum::<f64>() / vector.len() as f64;
    vector.into_iter().map(|cell| cell - mean).collect()
}

pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;

    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        &self.cells[row * self.size + column]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f64 {
        &mut self.cells[row * self.size + column]
    }
}

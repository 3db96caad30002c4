/** A growing list of 32-bit integers, kept off the JavaScript heap. */
export class IntList {
  values = new Int32Array(1024);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) {
      const values = new Int32Array(Math.ceil(this.length * 1.5));
      values.set(this.values);
      this.values = values;
    }
    this.values[this.length++] = value;
  }
}

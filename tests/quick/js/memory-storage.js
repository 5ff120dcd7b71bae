class MemoryStorage {
  get length() {
    return Object.keys(this).length;
  }
  key(place) {
    return Object.keys(this)[place];
  }
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

export function useFreshStorage() {
  Object.defineProperty(globalThis, "localStorage", { value: new MemoryStorage(), configurable: true });
}

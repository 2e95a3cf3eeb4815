export interface Translation {
  title?: string;
}

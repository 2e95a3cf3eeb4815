<template>
  <div class="beside-settings">
    <div class="in-view"><slot /></div>
  </div>
</template>

<style>
/* It stays after the template in the page's order, which is where a narrow screen shows it. */
@media (width >= 960px) {
  .dialog[data-size='wide'] form:has(.beside-settings) {
    --aside: 40%;
    position: relative;
    padding-right: calc(var(--aside) + var(--space-5));

    .beside-settings {
      position: absolute;
      inset: 0 0 0 auto;
      width: var(--aside);
    }

    .in-view {
      position: sticky;
      top: 0;

      pre {
        max-height: max(120px, 86dvh - 380px);
      }
    }
  }
}
</style>
